file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
# AUTOMOC would have moc read all that each header includes, which takes twenty times as long.
qt_wrap_cpp(moc_sources ${headers} OPTIONS --no-notes)
list(JOIN moc_sources "\"\n#include \"" moc_includes)
file(CONFIGURE OUTPUT all_moc.cpp CONTENT "#include \"@moc_includes@\"\n")
set_source_files_properties(${moc_sources} PROPERTIES HEADER_FILE_ONLY ON)
add_library(corelane_ui STATIC ${sources} ${moc_sources} "${CMAKE_CURRENT_BINARY_DIR}/all_moc.cpp")
compile_by_folder(corelane_ui)
compile_together(widgets dialogs files menus panels shell stacks state tables
    "${CMAKE_CURRENT_BINARY_DIR}")
compile_together(timeline timeline timeline/input timeline/paint timeline/rows)
target_link_libraries(corelane_ui PUBLIC corelane_core Qt6::Widgets PRIVATE Qt6::Svg)
target_compile_definitions(corelane_ui
    PUBLIC QT_NO_KEYWORDS PRIVATE CORELANE_VERSION="${PROJECT_VERSION}")
# Its time goes to Qt and to core, so -O2 would only make the build longer.
target_compile_options(corelane_ui PRIVATE $<$<CONFIG:Release>:-O1>)
# Without this, nothing here would start until all of core is built.
set_target_properties(corelane_ui PROPERTIES OPTIMIZE_DEPENDENCIES ON)
target_precompile_headers(corelane_ui PRIVATE ${CORELANE_COMMON_HEADERS}
    <QApplication> <QBoxLayout> <QLabel> <QMouseEvent> <QPainter> <QPushButton>)
precompile_without_unity(corelane_ui <ui/state/view_state.h> <ui/theme/text.h> <ui/theme/theme.h>)
qt_add_resources(corelane_ui resources PREFIX / BASE ../resources
    FILES ../resources/corelane.svg ../resources/style.qss ../resources/chevron.svg)
