// RUN: %check-rules %s before=canonicalize,tosa-to-linalg-named,tosa-to-tensor

// canonicalize removes these, so the lowerings never meet them.
// NEAR-MISS: hazard-named-signless hazard-tensor-unsigned
// STOCK: canonicalize,tosa-to-linalg-named,tosa-to-tensor works
func.func @removed(%x: tensor<1x1x1x2xui8>, %a: tensor<2xui8>, %b: tensor<3xui8>) -> (tensor<1x1x1x2xui8>, tensor<3xui8>) {
  %pool = tosa.max_pool2d %x : (tensor<1x1x1x2xui8>) -> tensor<1x1x1x2xui8>
  %both = tosa.concat %a, %b {axis = 0} : (tensor<2xui8>, tensor<3xui8>) -> tensor<5xui8>
  %second = tosa.slice %both {start = [2], size = [3]} : (tensor<5xui8>) -> tensor<3xui8>
  return %pool, %second : tensor<1x1x1x2xui8>, tensor<3xui8>
}
