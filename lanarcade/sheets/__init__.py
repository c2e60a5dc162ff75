"""Spreadsheets and text files, as people save them and as we write them."""
