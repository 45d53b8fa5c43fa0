target_sources(retrobump_library PRIVATE
  bmp_file.cpp
  csv.cpp
  dds_file.cpp
  dds_picture.cpp
  fewer_colours.cpp
  files.cpp
  gif_writer.cpp
  gzip.cpp
  image_file.cpp
  markup.cpp
  png.cpp
  powervr_files.cpp
  raw_picture.cpp
  texture_file.cpp
  typeface.cpp
  webp_writer.cpp
)
