"""Citations: finding a clause in the documents, and telling when it has changed."""
