# Writes OUTPUT, a C file that defines the array NAME with the contents of FILES.
set(contents "")
set(entries "")
set(number 0)
foreach(path ${FILES})
  get_filename_component(stem ${path} NAME_WLE)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND contents "static const unsigned char file${number}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${stem}\", (const char *)file${number}},\n")
  math(EXPR number "${number} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"\n${contents}"
                     "const EmbeddedFile ${NAME}[] = {\n${entries}    {0, 0}};\n")
