"""The static site: its builder, its design and the parts that its pages share."""
