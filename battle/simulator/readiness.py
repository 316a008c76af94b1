"""Lets a process go about its other work while another one compiles the kernel for it."""

import threading

SIMULATOR_READY = threading.Event()
"""Fights wait while it is clear, since the first of them would compile the kernel a second time."""
SIMULATOR_READY.set()
