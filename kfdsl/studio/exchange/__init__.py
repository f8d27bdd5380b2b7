"""Taking tiles out of the studio in other formats, and in from them."""
