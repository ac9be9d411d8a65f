"""The course: lessons whose figures and answers are worked out for each rulebook at build time."""
