# Run as a script by embed() in layer.cmake: writes FILES to OUTPUT as C++ string literals.
set(entries "")
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    file(SIZE ${path} size)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/embedded.hpp\"

std::span<const lifescope::EmbeddedFile> lifescope::embedded::${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
")
