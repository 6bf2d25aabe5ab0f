"""The forms of play. Their fields follow from the rule system's inputs."""
