# cmake -DINPUT=FILE -DOUTPUT=FILE -P Embed.cmake: writes the bytes of a file as a C list.
file(READ "${INPUT}" digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE "${OUTPUT}" "${bytes}\n")
