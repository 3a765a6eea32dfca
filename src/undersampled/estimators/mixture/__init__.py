"""The default estimator. It is this project's own, and in neither paper.

Each category has a rate, N q, and a Poisson count. A *shape* says how the categories of a
population are spread over the rates. The prior is a fixed library of shapes and of sums of shapes,
and the posterior is a mixture of those that fit the sample. docs/methods.md has the model.
Read in this order:

    choices     every statistical choice, with its reason
    shapes      the library
    selection   which shapes fit a sample
    moments     the entropy under each of them
    adjustment  a regression that corrects for what they do not fit
    profile     the estimates, and what keeps them from rising with the order of a Hill number
    estimator   the posterior and its statuses
"""
