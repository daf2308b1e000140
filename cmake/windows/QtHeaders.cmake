# Qt compiles these two targets file by file, where most of the time goes to headers. The others are unity builds.
function(jibarm_precompile_qt_headers)
    if(PROJECT_NAME STREQUAL "QtBase")
        target_precompile_headers(Gui PRIVATE
            $<$<COMPILE_LANGUAGE:CXX>:${PROJECT_SOURCE_DIR}/src/gui/kernel/qt_gui_pch.h>)
    elseif(PROJECT_NAME STREQUAL "Qt3D")
        # Names clash in batches of another size than Qt's own.
        set_target_properties(3DRender PROPERTIES UNITY_BUILD_BATCH_SIZE 32)
        target_precompile_headers(OpenGLRendererPlugin PRIVATE <QtGui/QMatrix4x4> <QtGui/QOpenGLContext>
            <Qt3DRender/private/managers_p.h> <Qt3DRender/private/nodemanagers_p.h>)
    endif()
endfunction()
cmake_language(DEFER CALL jibarm_precompile_qt_headers)
