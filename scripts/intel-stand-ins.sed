# llvm 19 overcharges some 512-bit instructions in its model of Skylake-X, whose ports and divider
# the later servers share. Each rule puts in one that it charges as the hardware does.

# A copy between registers is a renaming, and a load needs no arithmetic port.
s/vmovaps %zmm[0-9]+, %zmm([0-9]+)$/vpxord %xmm\1, %xmm\1, %xmm\1/
s/(vmov[au]ps|vbroadcast[a-z0-9]+) ([^ ]*\(.*\)), %zmm([0-9]+)$/vmovsd \2, %xmm\3/

# These take one turn of either port.
s/vinsertf32x4 \$[0-9a-fx]+, ([^ ]*\()/vpandq \1/
s/vblendmps (.*)$/vpandd \1 {z}/
s/vblendmpd (.*)$/vpandq \1 {z}/
s/vp(add|sub)([dq] .*zmm)/vpand\2/
s/vscalef(p[sd])/vmin\1/
s/vget(exp|mant)(p[sd]) (\$[0-9a-fx]+, )?(%zmm[0-9]+),/vmin\2 \4, \4,/
s/vget(exp|mant)(p[sd]) (\$[0-9a-fx]+, )?([^ ]*\(.*\)),/vmin\2 \4, %zmm31,/
