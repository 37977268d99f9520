file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(nanocoat-merger STATIC ${sources})
target_link_libraries(nanocoat-merger PUBLIC nanocoat-translator nanocoat-scode-decoder
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::libelf pugixml::pugixml ${CMAKE_DL_LIBS})

# Cached translations are keyed on the sources that made them.
file(GLOB translator_sources CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/aot/*.?pp" "${PROJECT_SOURCE_DIR}/shared-tables/*.?pp" jdk.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${translator_sources})
set(translator_id "")
foreach(source IN LISTS translator_sources)
    file(SHA256 "${source}" hash)
    string(SHA256 translator_id "${translator_id}${hash}")
endforeach()
set_source_files_properties(cache.cpp PROPERTIES COMPILE_DEFINITIONS NANOCOAT_TRANSLATOR_ID="${translator_id}")
