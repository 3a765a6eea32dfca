"""The statistical choices of the default estimator, each with its reason.

The numbers were set together, for the best hit rate on simulated populations at a limited width.
tests/estimators/mixture/test_choices.py takes each choice away, and shows what then goes wrong.
"""

# ---- The data

# The unseen categories, then classes of rare counts. Higher counts tell almost nothing about the
# unseen, and each is a good estimate of its own rate.
CLASS_EDGES = (0, 1, 2, 3, 4, 5, 7, 10, 15, 25, 41)

# ---- The prior

# More shapes fit large samples more closely, and the time grows in proportion.
SINGLE_SHAPES, SUMS = 8192, 24576

# The kinds of single shape, and their shares. Words follow power laws, communities are often
# log-normal, and a Gamma is the first paper's Dirichlet. A spike is a uniform population.
KINDS = {"power law": 0.45, "sharp power law": 0.15, "gamma": 0.2, "log-normal": 0.1, "spike": 0.1}
EXPONENTS = (-2.4, -0.3)  # of a power law; Zipf's law with exponent s has -1 / s
SPANS = (1.0, 17.0)  # of a power law, in ln(rate)
LOG_BETAS = (-5.0, 2.5)  # of a Gamma
SIGMAS = (0.2, 3.5)  # of a log-normal

# Where a shape lies on the axis of ln(rate), as quantiles: (probability, ln(rate)). Without a
# coincidence nothing else limits the entropy, so the prior fades below the second point, by a
# factor of e in every FADING units. It still holds shapes there, for the samples that need them.
PLACES = ((0, -30.0), (0.08, -9.5), (0.22, -4.5), (1, 3.5))
FADING = 4.0

# One smooth shape cannot explain a mixed population, and would give it a narrow, wrong interval.
# So the prior holds sums: a main part, plus one spike or two. A few spikes can imitate any
# population in its rare counts, and one at a low rate is a tail that shows only as singletons.
ODDS_OF_A_SUM = 0.35
SPIKE_AS_MAIN_PART, MAIN_SPIKE_PLACES = 0.7, (-2.0, 3.7)
SECOND_SPIKE = 0.3
SPIKE_PLACES = ((0, -30.0), (0.2, -10.0), (0.35, -4.5), (1, 3.0))
SPIKE_AMOUNT = (-1.0, 1.1)  # centre and scale of a logistic law for ln(spike / main part)

# A few common categories say little about the rare ones. So a shape may have a head: a faint power
# law at high rates, which accounts for them without bending the rest.
HEAD_ON_A_SINGLE_SHAPE, HEAD_ON_A_SUM = 0.2, 0.5
HEAD_EXPONENT, HEAD_PLACES = -0.5, (0.0, 3.5)
HEAD_AMOUNT = (-5.0, 1.4)  # as for a spike

# A sample without a rare category may still have missed one. Half a category is Jeffreys's prior.
PRIOR_CATEGORIES = 0.5

# ---- The likelihood

# No population is exactly one of the shapes. The number of categories in the class that starts at
# count c may be off by the share MISMATCH c, so the rarest counts weigh most.
MISMATCH = 0.07
# The same for the number of unseen categories, which a known k gives.
UNSEEN_MISMATCH = 0.3
# Few shapes have any one very deep tail. So once ln(unseen / singletons) passes this value, the
# mismatch grows with it, and the regression below moves a similar tail to the right depth.
SHALLOW = 2.0
# The numbers unseen are compared on a log scale, after this is added. It lets a missed category
# have a rate of 2 or 3, as the other side of a biased coin can.
UNSEEN_OFFSET = 0.1
# Users often give a k that includes categories which cannot occur. These are the odds of that, for
# each factor of e by which k is too large.
ODDS_OF_EMPTY_CATEGORIES = 0.05

# A large sample would put all the weight on one shape, and lose the doubt about the unseen. So the
# posterior is flattened until RIVALS shapes are within the factor exp(RIVAL_GAP) of the best.
RIVALS, RIVAL_GAP = 40, 3.0

# ---- The posterior

# So many shapes stand for it.
KEPT = 96
# A regression on them restores the sharpness that mismatch and flattening took away. It is damped,
# since it rests on few shapes.
DAMPING = 0.03
# If it moves the estimate far, the sample lies outside the shapes' range, where a straight line is
# a guess. This share of the move is added to the error.
DOUBT_OF_MOVE = 0.7
# In a small sample a shape improves the estimate of each rare category's rate. In a large one the
# shape's own small errors would add up. Its say is halved at this many repeats among the rare
# categories. Above order 1 a count n makes n^order of them, since it weighs so much more.
TRUSTED_REPEATS = 1000

# ---- The statuses

FEW_REPEATS = 3  # with fewer, the upper end of the interval is the prior's
POOR_FIT_DEVIANCE = 20.0  # which intact samples almost never reach
