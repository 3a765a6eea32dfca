"""A computed verdict on every quantitative claim of both papers.

`measurements` writes what it finds to result files. Each claim then reads one result file
and judges it by a stated criterion; `judging` has the rules that all claims share.
"""
