import gc

# A catalogue is hundreds of thousands of long-lived objects. Python's default would search them for cycles again and
# again while they load. The youngest are still searched often, or a busy server's garbage would pile up.
gc.set_threshold(10_000, 50)
