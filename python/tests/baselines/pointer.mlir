version https://git-lfs.github.com/spec/v1
