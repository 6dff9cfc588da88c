"""Texts into words, phrases and chunks."""
