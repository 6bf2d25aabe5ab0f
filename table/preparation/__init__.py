"""The GM's page of prepared scenes and the bestiary."""
