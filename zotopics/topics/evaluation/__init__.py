"""How far to trust a library's topics. docs/evaluate.md explains each measure."""
