"""The statistical choices of the default estimator, each with its reason.

The numbers were tuned together, for a low interval score and a hit rate of at least 70% in every
cell of the long study. docs/methods.md has the model, and the populations that it was tuned on.
tests/estimators/mixture/test_choices.py takes each choice away, and shows what then goes wrong.

A category's rate is its expected count, N q. A place is a value of ln(rate).
"""

# ---- The data

# A sample is summarised by how many of its categories fall into each class of counts. These are the
# lowest counts of the classes, and the first class is the unseen. Categories from the last count on
# are called common. They tell almost nothing about the unseen, and each count is a good estimate of
# its own rate, so no shape is fitted to them.
CLASS_EDGES = (0, 1, 2, 3, 4, 5, 7, 10, 15, 25, 41)

# ---- The prior

# The size of the library. More shapes fit large samples more closely, and the time grows in
# proportion.
SINGLE_SHAPES, SUMS = 8192, 24576

# The kinds of single shape, and their shares. Words follow power laws, communities are often
# log-normal, and a Gamma is the first paper's Dirichlet. A spike is a uniform population, in which
# all categories have one rate. Each parameter is drawn uniformly from its range.
KINDS = {"power law": 0.3, "sharp power law": 0.3, "gamma": 0.2, "log-normal": 0.1, "spike": 0.1}
EXPONENTS = (-2.4, -0.3)  # of a power law; Zipf's law with exponent s has -1 / s
SPANS = (1.0, 17.0)  # of a power law, in ln(rate)
LOG_BETAS = (-5.0, 2.5)  # of a Gamma
SIGMAS = (0.2, 3.5)  # of a log-normal

# The distribution of a single shape's place, as points (cumulative probability, place).
PLACES = ((0, -30.0), (0.04, -9.5), (0.17, -4.5), (1, 3.5))
# If no category was seen twice, only the prior limits the entropy from above. So below the second
# of those points, a shape's prior weight falls by a factor of e in every FADING units of place. The
# library still holds such shapes, for the samples whose counts or k demand them.
FADING = 3.0

# One smooth shape cannot explain a mixed population, and would give it a narrow, wrong interval.
# So the library also holds sums of a main part and one or two spikes. A few spikes can imitate the
# rare counts of any population. These are the prior odds of a sum against a single shape.
# They are lower without k, where nothing limits a sum's tail and each one widens the interval.
ODDS_OF_A_SUM, ODDS_OF_A_SUM_GIVEN_K = 0.155, 0.35
# The main part is a spike with this probability, at a place in this range, or else a single shape.
SPIKE_AS_MAIN_PART, MAIN_SPIKE_PLACES = 0.72, (-2.0, 3.7)
SECOND_SPIKE = 0.3  # the probability of adding two spikes, not one
# The places of the added spikes, given and faded as above. A spike at a low place is a tail whose
# categories are almost never seen twice. Many lie from -12 to -10, where they set the upper end.
SPIKE_PLACES = ((0, -30.0), (0.13, -12.0), (0.28, -10.0), (0.42, -4.5), (1, 3.0))
# The centre and scale of a logistic law for ln(categories seen from a spike / from the main part).
SPIKE_AMOUNT = (-1.3, 1.1)

# In a small sample of mostly singletons, the counts can hardly tell a modest tail from a vast one,
# and the interval must allow for both. So a shape's log prior rises by a tilt, times the share of
# its seen categories that come from places below VAST_TAIL_BELOW. The tilt is TILT times the share
# of singletons among the draws, and beyond SMALL_SAMPLE draws it falls as 1 / N. It also falls to 0
# below FEW_REPEATS repeats, where it would raise the lower end, which is then all that holds.
TILT, VAST_TAIL_BELOW, SMALL_SAMPLE = 5.0, -7.5, 30

# A few frequent categories say little about the rare ones. So a shape may have a head: a faint
# power law at high rates, which accounts for them without bending the rest of the shape.
HEAD_ON_A_SINGLE_SHAPE, HEAD_ON_A_SUM = 0.2, 0.6  # the probabilities of having one
HEAD_EXPONENT, HEAD_PLACES = -0.5, (0.0, 3.5)
HEAD_AMOUNT = (-5.0, 1.4)  # as for a spike

# A shape is scaled to the number of rare categories that were seen, plus this many. A sample with
# none may still have missed one, and half a category is Jeffreys's prior for a Poisson mean.
PRIOR_CATEGORIES = 0.5

# ---- The likelihood

# No population is exactly one of the shapes. The number of categories in the class that starts at
# the count c may differ from a shape's by the share MODEL_ERROR x c, on top of sampling noise. The
# rarest counts, which tell most about the unseen, therefore weigh most.
MODEL_ERROR = 0.08
# The same for the number of unseen categories, which a known k gives.
UNSEEN_MODEL_ERROR = 0.2
# The library has few shapes with a very deep tail, so none may have just the depth that k implies.
# Once ln(unseen / singletons) passes this value, that model error grows in proportion to it. A
# shape with a similar tail is then kept, and the regression moves it to the right depth.
SHALLOW = 1.0
# A shape's unseen categories and those that k leaves are compared on a log scale, after this is
# added to both. It lets a missed category have a rate of 2 or 3, as one side of a biased coin can.
UNSEEN_OFFSET = 0.1
# Users often give a k that includes categories which cannot occur. If k leaves exp(x) times as many
# unseen categories as a shape does, the shape keeps a weight in proportion to
# ODDS_OF_A_LOOSE_K exp(-LOOSE_K_DECAY x), where x is first clipped to LOOSE_K_RANGE.
# A k that is about twice too large is thus plausible enough to reach the lower end of the interval.
# One that is far too large is unlikely, so that it takes clear counts to set a given k aside.
ODDS_OF_A_LOOSE_K, LOOSE_K_DECAY, LOOSE_K_RANGE = 40.0, 4.0, (0.8, 1.55)

# A large sample would put all the weight on the one shape that happens to fit best, and so lose the
# uncertainty about the unseen. The posterior is therefore tempered, that is, raised to a power
# below 1, until RIVALS shapes have at least exp(-RIVAL_GAP) of the best one's weight.
RIVALS, RIVAL_GAP = 40, 3.0

# ---- The posterior

# The number of shapes that are resampled from the posterior to stand for it.
KEPT = 96
# Which quantile of the posterior is the estimate, as points (order, probability). It is the median
# from order 0.5 up. The posterior of the richness has a long upper tail that comes from the prior
# alone and lifts the median, most of all for a power law that ends soon.
ESTIMATE_QUANTILES = ((0, 1 / 3), (0.5, 0.5))
# Chao's lower bound on the richness is attained by an even population. If k is unknown and the
# posterior has this much probability at or below the bound, the bound is the estimate. With less,
# the estimate moves in proportion toward the quantile above.
CHAO_IS_PLAUSIBLE = 0.2
# Model error and tempering leave part of the information in the counts unused. A regression over
# the kept shapes recovers it. It rests on few shapes, so the variance of each predictor is raised
# by this share, as in ridge regression.
RIDGE = 0.03
# A few shapes with vast tails would decide the slopes, above all for the richness. So the
# regression counts no value as further from the median than this many median absolute deviations.
WINSORISED_AT = 2.5
# If the regression moves the estimate far, the sample lies outside the range of the kept shapes,
# where a straight line is a guess. This share of the move is added as a standard error.
EXTRAPOLATION_ERROR = 0.8
# In a small sample, a shape improves the estimate of each rare category's rate. In a large one, the
# shape's own small errors would add up over the many categories, so it should only correct the bias
# of the plain estimates. The two uses are blended, and weigh equally when the rare categories hold
# this many repeats. A count n holds n - 1 repeats, or n^order - 1 above order 1, where high counts
# weigh so much more.
TRUSTED_REPEATS = 1000

# ---- The statuses

FEW_REPEATS = 3  # with fewer, the upper end of the interval comes from the prior, not the counts
POOR_FIT_DEVIANCE = 20.0  # the best shape's deviance, which intact samples almost never reach
