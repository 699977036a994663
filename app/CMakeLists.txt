add_compile_definitions(CORELANE_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising CLI11's and the JSON library's templates is slow.
add_compile_options($<$<CONFIG:Release>:-O0>)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_program(corelane-cli ${cli_sources})
target_link_libraries(corelane-cli PRIVATE corelane_core CLI11::CLI11 nlohmann_json::nlohmann_json)
precompile_without_unity(corelane-cli <app/cli/command.h> <nlohmann/json.hpp>)

if(CORELANE_WINDOW)
    add_program(corelane window/arguments.cpp window/main.cpp)
    target_link_libraries(corelane PRIVATE corelane_ui)
endif()
if(CORELANE_WINDOW AND APPLE)
    set(icon ../packaging/macos/corelane.icns)
    target_sources(corelane PRIVATE ${icon})
    set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
    set_target_properties(corelane PROPERTIES MACOSX_BUNDLE ON OUTPUT_NAME Corelane
        MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
        MACOSX_BUNDLE_INFO_PLIST "${PROJECT_SOURCE_DIR}/packaging/macos/Info.plist.in")
    # The scripts and the tests look for it here.
    file(GENERATE OUTPUT "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/corelane"
        CONTENT "#!/bin/sh\nexec \"$<TARGET_FILE:corelane>\" \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
