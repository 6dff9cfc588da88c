"""PDFs: where they are, and the lines on their pages."""

PDF = "application/pdf"
