"""Where pictures come from: photos, videos and cameras."""
