"""Other libraries' functions on top of pagelens, so that moving is one changed import."""
