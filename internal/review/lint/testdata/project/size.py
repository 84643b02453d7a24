import os
import sys


def size(name):
    label = "😀é"; unused = f"plain"
    if name == None:
        return label
    return sys.getsizeof(missing)
