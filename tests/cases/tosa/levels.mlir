// args: --level 8k
//~none,rank33 args: --level none
//~draft args: --tosa-version 1.1.draft
!rank7 = tensor<1x1x1x1x1x1x1xi8>
!rank33 = tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xi8>
!t = tensor<1x1x1x1x1x2147483647xi8>
//~rank,none !t = !rank7
//~rank33 !t = !rank33
//~size !t = tensor<1073741824xi16>
//~wrap !t = tensor<4294967296x4294967296xi8>
//~unranked !t = tensor<*xi8>
//~dynamic,draft !t = tensor<?xi8>
func.func @main(%a: !t) {
  %0 = tosa.identity %a : (!t) -> !t
//!rank error: tosa.level.rank
//!rank33 error: tosa.level.none
//!size error: tosa.level.size
//!wrap error: tosa.level.whole-value
//!unranked error: tosa.level.unranked
//!dynamic error: tosa.level.dynamic-size
  return
}
