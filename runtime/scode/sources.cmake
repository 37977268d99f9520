# The VM's sources, for nanocoat-svm and for ROM trees.
set(NANOCOAT_SCODE_DIR "${CMAKE_CURRENT_LIST_DIR}")
set(NANOCOAT_SCODE_DECODER decoder.c depths.c image.c lowering.c opcodes.c reader.c survey.c)
list(TRANSFORM NANOCOAT_SCODE_DECODER PREPEND "${NANOCOAT_SCODE_DIR}/decoder/")
set(NANOCOAT_SCODE_VM fields.c interpreter.c memory.c vm.c)
list(TRANSFORM NANOCOAT_SCODE_VM PREPEND "${NANOCOAT_SCODE_DIR}/vm/")
