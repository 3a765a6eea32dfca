"""Every statistical choice of the learned strength, each with its reason.

docs/methods.md says what they were tuned on. tests/measures/test_learned_choices.py shows what
each one does, mostly by taking it away.
"""

# ---- The prior

# A cell is rare if it holds at most so many draws. Fuller cells speak for themselves.
RARE_COUNTS = 4

# The prior probabilities of the forms in prior.py: Dirichlet, band, block, and one favourite.
FORMS = (0.35, 0.1, 0.2, 0.35)

# The prior probability of exact independence, which lets an interval reach 0. Complete dependence
# is as likely.
CHANCE_OF_AN_EXTREME = 0.2

# No sample can prove independence. Its posterior probability stops here, so that the median and the
# upper end of an interval still show how much dependence the counts allow.
HIGHEST_CHANCE_OF_INDEPENDENCE = 0.45

# Rare labels are much like the next commoner ones. This is the standard deviation of the step in
# ln(strength) between them, and the chance that the strength, or the form, starts afresh instead.
STEP_SPREAD, CHANCE_OF_A_JUMP = 0.4, 0.02

# For the information, a label with this share of the draws has a lean of its own. Rarer ones share
# that of their class.
SHARE_OF_A_COMMON_LABEL = 1 / 32

# Cells are counted together if their commoner labels lie in one band of ln(frequency), so wide.
WIDTH_OF_A_BAND = 1.5

# For the divergence, each class of categories starts with this many draws of the shallower sample,
# and the matching number of the deeper. A few draws then do not pass for a lean toward one sample.
PRIOR_DRAWS = 2.0

# ---- How far to trust it

# The remainder of a cell seen once rests on the prior's form, which the counts hardly test. All
# such cells may be wrong together, with this standard deviation in nats. Under independence the
# forms agree, so the error is half as large where the information is only WEAK_DEPENDENCE nats.
ERROR_OF_A_SINGLE_DRAW, WEAK_DEPENDENCE = 0.3, 0.3

# Things seen once may be far rarer than any that repeated, and unlike them. This is the chance that
# such a hidden tail is private, so that it adds information, and also the chance that it is noise.
CHANCE_OF_A_HIDDEN_TAIL = 0.07

# The counts give only a lower bound for the size of such a tail. It is multiplied by this.
ALLOWANCE_FOR_A_HIDDEN_TAIL = 1.4

# A cell of such noise has a remainder of about so many nats more than the prior gives it.
REMAINDER_OF_NOISE = 5.0

# ---- The statuses

# With fewer repeated draws than this, the result is mostly the prior's.
FEWEST_COINCIDENCES = 10

# The status also warns when more than this share of the draws is alone in its column.
LARGEST_SHARE_OF_SINGLE_COLUMNS = 0.1
