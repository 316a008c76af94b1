import gc

# A catalogue is hundreds of thousands of long-lived objects. Python's default would search them for cycles again and
# again while they load.
gc.set_threshold(50_000)
