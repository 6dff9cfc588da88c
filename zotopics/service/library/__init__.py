"""What is read: sources, their entries and citekeys, full text, and the model that reads them."""
