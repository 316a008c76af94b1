"""Keeps a folder of one file for each record in step with the draft or a branch.

The folder's side (`running`) and the site's (`pulling`, `pushing`) meet only in `messages`, so they may be far apart.
"""
