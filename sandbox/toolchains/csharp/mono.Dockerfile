RUN add-packages mono-mcs libmono-system-numerics4.0-cil
# Compiled ahead of time, the compiler starts several times sooner. The assembler is needed for that alone.
RUN add-packages gcc \
    && mono --aot /usr/lib/mono/4.5/mscorlib.dll /usr/lib/mono/4.5/mcs.exe \
    && apt-get purge -y --auto-remove gcc
