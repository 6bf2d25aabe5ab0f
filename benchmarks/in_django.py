"""`python -m benchmarks.in_django FUNCTION ARGUMENTS`, with JSON in and out."""

import json
import sys

import django
from django.utils.module_loading import import_string

if __name__ == "__main__":
    django.setup()
    print(json.dumps(import_string(sys.argv[1])(**json.loads(sys.argv[2]))))
