"""A GM's own rules: a definition that is plain data, and one engine that plays any such definition."""
