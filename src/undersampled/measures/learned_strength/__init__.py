"""This project's own estimator of the mutual information and the divergence.

The counts measure most of the information without any prior. What they cannot measure lies in the
rare cells. A prior supplies that remainder, and it is fitted to the rare cells alone. Its strength
is averaged over with its evidence, as Nemenman, Shafee & Bialek average over beta, and as Hernandez
& Samengo (2019, Entropy 21:623) do for the information. docs/methods.md has the equations.

    choices.py       every constant, with its reason
    information.py   what the counts measure of the mutual information
    lean.py          how far whole classes of labels lean toward each other
    divergence.py    what they measure of the Jensen-Shannon divergence, for many pairs at once
    thinning.py      the binomial means that it needs at unequal depths
    prior.py         what each state of the prior expects of the rare cells
    remainder.py     what the counts cannot measure, and how far to trust it
    walk.py          the average over the prior's states
    entropies.py     a second opinion on the information, from the default entropy
    posterior.py     sampling noise and quantiles
"""
