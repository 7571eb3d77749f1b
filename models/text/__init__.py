"""Everything that the project knows about cutting text into words, and about their forms."""
