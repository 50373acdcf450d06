"""The papers, reproduced: one page, with its figures and tables as files."""
