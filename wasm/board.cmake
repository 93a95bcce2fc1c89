# A board is a few hundred thousand small allocations, which the smaller allocator is slow at.
target_link_options(board PRIVATE -sMALLOC=dlmalloc)
