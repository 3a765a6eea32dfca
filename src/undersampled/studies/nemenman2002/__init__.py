"""The figures and table of Nemenman, Shafee & Bialek (2002)."""
