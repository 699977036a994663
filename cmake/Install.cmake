# Two components: `cli` needs no Qt, and `window` is the rest.
include(GNUInstallDirs)
set(data "${CMAKE_INSTALL_DATADIR}")
set(app_id org.corelane.Corelane)
set(generated "${PROJECT_BINARY_DIR}/generated")

# The command line describes itself, so its man page and completions cannot fall behind.
set(descriptions)
function(install_description format name destination)
    add_custom_command(OUTPUT "${generated}/${format}"
        COMMAND corelane-cli describe ${format} > "${generated}/${format}" DEPENDS corelane-cli)
    set(descriptions ${descriptions} "${generated}/${format}" PARENT_SCOPE)
    install(FILES "${generated}/${format}" DESTINATION "${destination}" RENAME ${name} COMPONENT cli)
endfunction()
file(MAKE_DIRECTORY "${generated}")
install_description(man corelane-cli.1 "${CMAKE_INSTALL_MANDIR}/man1")
install_description(bash corelane-cli "${data}/bash-completion/completions")
if(APPLE)
    set(zsh_completions "${data}/zsh/site-functions")
else()
    set(zsh_completions "${data}/zsh/vendor-completions")
endif()
install_description(zsh _corelane-cli "${zsh_completions}")
add_custom_target(corelane-descriptions ALL DEPENDS ${descriptions})

function(install_notices component folder)
    set(destination "${data}/doc/${folder}")
    install(FILES LICENSE DESTINATION "${destination}" RENAME copyright COMPONENT ${component})
    install(FILES THIRD-PARTY.md DESTINATION "${destination}" COMPONENT ${component})
    # These are compiled into the programs, so their own notices must go with them.
    foreach(library libcli11-dev nlohmann-json3-dev libfast-float-dev libfmt-dev libsimdjson-dev
            libutfcpp-dev llvm-${llvm_major}-dev)
        install(FILES /usr/share/doc/${library}/copyright DESTINATION "${destination}/third-party"
            RENAME ${library} COMPONENT ${component} OPTIONAL)
    endforeach()
endfunction()

install(TARGETS corelane-cli COMPONENT cli)
install(FILES README.md LICENSE DESTINATION "${data}/doc/corelane-cli" COMPONENT cli)
install(DIRECTORY docs DESTINATION "${data}/doc/corelane-cli" COMPONENT cli)
install_notices(cli corelane-cli)

if(CORELANE_WINDOW)
    install(TARGETS corelane RUNTIME COMPONENT window BUNDLE DESTINATION . COMPONENT window)
    install(FILES packaging/corelane.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT window)
    install(FILES packaging/corelane.bash DESTINATION "${data}/bash-completion/completions"
        RENAME corelane COMPONENT window)
    install(FILES packaging/corelane.zsh DESTINATION "${zsh_completions}" RENAME _corelane
        COMPONENT window)
    install_notices(window corelane)
endif()
if(CORELANE_WINDOW AND NOT APPLE)
    install(FILES packaging/linux/${app_id}.desktop DESTINATION "${data}/applications"
        COMPONENT window)
    install(FILES packaging/linux/${app_id}.metainfo.xml DESTINATION "${data}/metainfo"
        COMPONENT window)
    install(FILES packaging/linux/${app_id}.xml DESTINATION "${data}/mime/packages" COMPONENT window)
    install(FILES resources/corelane.svg DESTINATION "${data}/icons/hicolor/scalable/apps"
        RENAME ${app_id}.svg COMPONENT window)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Corelane authors" CACHE STRING "The Maintainer field of the packages")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Explains Apple performance traces")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_CLI_PACKAGE_NAME corelane-cli)
set(CPACK_DEBIAN_CLI_DESCRIPTION
    "Reads Instruments recordings and kernel events, and says why a program\nslowed down. This is the command line, which needs no display.")
set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME corelane)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION
    "Shows what every core and thread did in an Instruments recording, and why\na program slowed down. This is the window.")
# Qt loads its platforms and its reader of SVG at run time, and can show no text without a font.
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, fonts-inter | fonts-dejavu-core")
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS "corelane-cli")
# To record, and to list the processes.
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS "linux-perf, procps")
include(CPack)
