"""Every statistical choice of the model of dependence, each with its reason.

docs/measures.md describes the model, and benchmarks/measures.py measures it.
"""

# Rows are put in classes by their count: 1, 2, 3-4, 5-8, ... and all above 64. Common and rare
# categories often differ in how much they tell, as function words and technical terms do.
CLASSES = 8

# The grid of ln(strength), in steps of 1. At its low end a row has a single column. Its high end is
# this far above ln N, where N draws cannot tell a row from the prior mean.
LOWEST_LOG_STRENGTH = -8
LOG_STRENGTH_ABOVE_LOG_N = 4

# Many rows together fix their centre more closely than one row fixes its own strength.
CENTRES_PER_STEP = 2

# The pseudo-count of a row's favourite column, and its prior probability. At 1 the row is an
# ordinary Dirichlet. Large values describe a noisy channel, with one right answer over a flat
# background, which a Dirichlet mistakes for a few wrong answers and so for too much information.
FAVOURITES = {1.0: 0.6, 16.0: 0.2, 256.0: 0.2}

# For the divergence, the share of rows that belong to one population alone whatever the strength of
# the rest, and its prior probability. Without such outliers, a few categories that only the shallow
# sample holds would pass for proof that all categories differ.
OUTLIERS = {0.0: 0.6, 0.15: 0.4}

# The standard deviation of ln(strength) among the rows of a class. It is just wide enough for a
# centre between two points of the grid to blend them smoothly.
SCATTER = 0.5

# The chance that a class draws its favourite's pseudo-count, or its share of outliers, afresh.
# Otherwise the common rows, whose evidence is overwhelming, would dictate it to the rare ones.
CHANCE_OF_CHANGE = 0.2

# From one class to the next rarer one, the centre of ln(strength) takes a normal step. These are
# its possible means, with their prior probabilities, and its standard deviation. Rarer categories
# more often tell more than less.
DRIFTS = {-0.7: 0.4, 0.0: 0.4, 0.7: 0.2}
STEP_SPREAD = 0.4

# The step to the rows seen once is longer and less certain. They hold no coincidence to correct
# it, and they stand for all the categories that are rarer still.
LAST_STEP_LENGTH = 1.6
LAST_STEP_SPREAD = 1.4

# The chance that a step lands anywhere at all.
CHANCE_OF_A_JUMP = 0.03

# The chance that each row seen once has a single column, whatever the commoner rows do. That is a
# private tail, as where two populations share their common categories and none of their rare ones.
CHANCE_OF_A_PRIVATE_TAIL = 0.2

# That chance falls as the rows seen twice leave a tail less room to hide. It has fallen by a factor
# of e when there are this many, and they explain the rows seen once with these odds. Larger values
# widen the intervals of equal populations, and smaller ones miss private tails.
ROWS_THAT_EXPOSE_A_TAIL = 60
ODDS_THAT_EXPOSE_A_TAIL = 0.4

# The prior of the commonest class is flat in information, as NSB's is flat in entropy. This share
# of it is flat in ln(strength) instead, since weak dependence comes in every order of magnitude.
SHARE_FLAT_IN_LOG_STRENGTH = 0.05

# The prior probability of exact independence. It lets an interval reach 0.
CHANCE_OF_INDEPENDENCE = 0.1

# No sample can prove exact independence. Its posterior probability stops here, so that the median
# and the upper end of an interval still show how much dependence the counts allow.
HIGHEST_CHANCE_OF_INDEPENDENCE = 0.4

# The log probability of a cell seen once depends on the form of the prior, which the counts hardly
# test. All such cells may be wrong together, with this standard deviation in nats.
ERROR_OF_A_SINGLE_DRAW = 0.25

# At unequal depths the same goes for a category that the shallow sample missed. It may be absent
# from that population or only unlucky, and the counts hardly tell. This is its doubt as a multiple
# of the one above, set by two extremes of form: a subset, and a few expanded clones.
DOUBT_OF_A_MISSED_CATEGORY = 3.0

# A table without a single exception may still have exceptions with a probability near 1 / N, which
# would take away about ln(N) / N of its information. This is the weight of that doubt.
ERROR_OF_AN_UNSEEN_CELL = 0.5

# With fewer repeated draws than this, the result is mostly the prior's, and the status says so.
FEWEST_COINCIDENCES = 10

# The status also warns when more than this share of the draws is alone in its column.
LARGEST_SHARE_OF_SINGLE_COLUMNS = 0.1
