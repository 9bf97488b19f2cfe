"""What the ranks of a torchrun job run for `test_backend.py`."""
