file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(corelane_ui STATIC ${sources})
compile_by_folder(corelane_ui)
set_target_properties(corelane_ui PROPERTIES AUTOMOC ON)
target_link_libraries(corelane_ui PUBLIC corelane_core Qt6::Widgets PRIVATE Qt6::Svg)
target_compile_definitions(corelane_ui
    PUBLIC QT_NO_KEYWORDS PRIVATE CORELANE_VERSION="${PROJECT_VERSION}")
# Its time goes to Qt and to core, so -O2 would only make the build longer.
target_compile_options(corelane_ui PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(corelane_ui PRIVATE ${CORELANE_COMMON_HEADERS}
    <QApplication> <QBoxLayout> <QLabel> <QMouseEvent> <QPainter> <QPushButton>)
qt_add_resources(corelane_ui resources PREFIX / BASE ../resources
    FILES ../resources/corelane.svg ../resources/style.qss ../resources/chevron.svg)
