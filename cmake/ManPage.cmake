# Writes gpuir.1 in the working directory, with the options as `gpuir --help` has them.

execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*OPTIONS:" "" options "${help}")
string(REGEX REPLACE "\n   +" " " options "${options}")
string(REGEX REPLACE "\n  (-[^ ]*( [A-Z][A-Z|=/]*(\\[=MAP\\])?| off[^ ]*)?) +" "\n.TP\n.B \\1\n" options "${options}")
string(REPLACE "-" "\\-" options "${options}")
string(STRIP "${options}" options)
configure_file(${CMAKE_CURRENT_LIST_DIR}/../docs/gpuir.1.in gpuir.1 @ONLY)
file(TOUCH gpuir.1)
