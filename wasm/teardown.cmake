# The rules of the picture and the sound, which a page that only embeds a teardown does not need.
add_module(film riglab_teardown)
