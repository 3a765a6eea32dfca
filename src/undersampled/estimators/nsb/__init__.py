"""The NSB estimator. Start with `estimator`, which has Eqs. 12 and 13."""
