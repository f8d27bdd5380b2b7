"""What the studio and the import of sheets both need to write an edit into a pack."""
