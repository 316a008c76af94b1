"""The content that tests run on, so that the shipped starter is free to change. It fights as release 0.1.0's did."""

from pathlib import Path

FROZEN_STARTER = Path(__file__).parent
