"""This project's own model of dependence, behind the mutual information and the divergence.

Each category x of the variable with more categories is a row. Its distribution over the columns
has de Campos & Benavoli's Dirichlet prior, with a mean t and a strength s:

    P(y | x) ~ Dirichlet(s t).

A large s makes the rows alike, so that x tells nothing about y. A small s gives each row a single
column. The strength is averaged over with its evidence, as Nemenman, Shafee & Bialek average over
beta, which needs coincidences only in x. Hernandez & Samengo (2019, Entropy 21:623) do so with one
strength for all rows. Here it differs between rows, and above all between common and rare ones.

    choices.py       every constant, with its reason
    prior_means.py   t, for each class of rows
    information.py   what one row adds to the mutual information, given its strength
    pooling.py       rows that are alike, computed once
    divergence.py    the same for the Jensen-Shannon divergence
    walk.py          the average over the strengths
    posterior.py     quantiles and doubts
"""
