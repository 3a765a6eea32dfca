"""The measurements that the claims need and that no figure holds."""
