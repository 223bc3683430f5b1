# find_package(gpuir): the targets gpuir::gpuir and gpuir::library, and gpuir_add_bitcode().
# docs/embedding.md describes them.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

include(${CMAKE_CURRENT_LIST_DIR}/gpuir-targets.cmake)
set_property(TARGET gpuir::library PROPERTY
  INTERFACE_COMPILE_DEFINITIONS "GPUIR_PROGRAM=\"$<TARGET_FILE:gpuir::gpuir>\"")

function(gpuir_add_bitcode target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LINK" "EMIT;OUTPUT_VARIABLE"
    "SOURCES;PROFILES;INCLUDE_DIRECTORIES;DEFINITIONS;FLAGS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "gpuir_add_bitcode(${target}) takes SOURCES and keyword arguments. ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_PROFILES)
    set(arg_PROFILES sm_80)
  endif()
  if(NOT arg_EMIT)
    set(arg_EMIT bc)
  endif()
  list(TRANSFORM arg_DEFINITIONS PREPEND -D)
  list(TRANSFORM arg_INCLUDE_DIRECTORIES PREPEND -I)

  # Each name below stands for one output for each profile.
  set(names ${arg_SOURCES})
  if(arg_LINK)
    set(names ${target})
    list(APPEND arg_OPTIONS --link)
  endif()

  set(outputs)
  foreach(profile IN LISTS arg_PROFILES)
    cmake_path(GET profile STEM LAST_ONLY folder)
    string(REPLACE ":" "_" folder "${folder}")
    foreach(name IN LISTS names)
      set(sources ${arg_SOURCES})
      if(NOT arg_LINK)
        set(sources ${name})
        cmake_path(ABSOLUTE_PATH name NORMALIZE)
        cmake_path(RELATIVE_PATH name)
        string(REPLACE "../" "__/" name "${name}")
      endif()
      set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}/${folder}/${name}.${arg_EMIT})
      add_custom_command(
        OUTPUT ${output}
        COMMAND gpuir::gpuir ${sources} --profile ${profile} --emit ${arg_EMIT} -o ${output}
                --depfile ${output}.d ${arg_OPTIONS}
                -- ${arg_INCLUDE_DIRECTORIES} ${arg_DEFINITIONS} ${arg_FLAGS}
        DEPENDS ${sources} gpuir::gpuir
        DEPFILE ${output}.d
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Compiling ${name} for ${folder}"
        COMMAND_EXPAND_LISTS VERBATIM)
      list(APPEND outputs ${output})
    endforeach()
  endforeach()

  add_custom_target(${target} ALL DEPENDS ${outputs})
  if(arg_OUTPUT_VARIABLE)
    set(${arg_OUTPUT_VARIABLE} ${outputs} PARENT_SCOPE)
  endif()
endfunction()

cmake_policy(POP)
