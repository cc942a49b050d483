// Written by `make digest`.
namespace mixwell {

extern const char* const kDigest;
const char* const kDigest = R"(
Bernoulli: 7597ed79e1464e5c
Bernoulli fits: 1397d1e7f63e333b
Beta: 8d18a2bb0763af1c
Beta fits: 420336dae62fbd0c
BetaBinomial: f433886623639bb7
BetaBinomial fits: b72a5d7a45e64654
Binomial: 491328f82dfe26d2
Binomial fits: f52b331004acbafe
Cauchy: 6d1baf296a02a57f
Cauchy fits: d686f3b5bf640ae3
ChiSquared: 8592fd4e7ba563e2
ChiSquared fits: f3960aea62e92582
Deterministic: d96c27e934c36039
Deterministic fits: f9fbaf588bd3fc3b
Exponential: 305ff73e033c8992
Exponential fits: 81fbb5dea33090a2
Gamma: 9a55158d97108f62
Gamma fits: ae248e5d9bf64675
GeneralizedBeta: 8323b13145cef989
GeneralizedBeta fits: 65d6065857493a31
GeneralizedExtremeValue: 505076f013d602bc
GeneralizedExtremeValue fits: 0e4d169b393fce2d
GeneralizedLogistic: b8357ee6f571c02c
GeneralizedLogistic fits: 18ce1a4e785e0c8d
GeneralizedNormal: 66728bcdddc6ce20
GeneralizedNormal fits: 4d223f596eec10b3
GeneralizedPareto: 2ba1fd4c220f8a32
GeneralizedPareto fits: 78e467c0220d4390
Geometric: 98e53eab67ad4c35
Geometric fits: 63a3dad95e30f5e1
Gumbel: 0f26b4f027a3ad2c
Gumbel fits: 841baf71857a9172
GumbelMin: 466a6c762edcd4b3
GumbelMin fits: a592ce18fa65b5c5
InverseChiSquared: cbfaecc51cf76407
InverseChiSquared fits: 06d9cc640c45752d
InverseGamma: 93d2df1a066f1ddc
InverseGamma fits: b4d21e56bde929ab
InverseGaussian: 38c0db662ae7d8fe
InverseGaussian fits: a13ccd22a124139c
KappaFour: 0158d32ea31155fa
KappaFour fits: 6602383b4b1bee10
Laplace: ecc5a5a5ce0528b7
Laplace fits: bd2ce402c12b0ffb
LnNormal: f8b35bff9646db06
LnNormal fits: 237a71fde0d9621f
LogLogistic: a362592295395839
LogLogistic fits: 3f237fcea97a6204
LogNormal: 1ca0417e235a7a24
LogNormal fits: adb4286cc90a097d
LogPearsonTypeIII: ac59bbf9fe214aaf
LogPearsonTypeIII fits: 5a0a8c686c712fa7
Logistic: 2ca5631aeade13ff
Logistic fits: dab429f21c2106f3
Lomax: 9e498ef4e4f53346
Lomax fits: d651f89773643722
NegativeBinomial: 05a07d1c55f16ad9
NegativeBinomial fits: 1f5dec383d70f8de
NoncentralT: 055a7032890e40bc
NoncentralT fits: b311fccc65167444
Normal: 673a281012b8c6b3
Normal fits: d1fcfe5c344fe35d
Pareto: 3adb49850fe979e5
Pareto fits: 97fe6a3dd67f7c4a
PearsonTypeIII: 464d05a25f38b830
PearsonTypeIII fits: 35fb5315cb12d341
Pert: d3bba50dfadb852d
Pert fits: 253234923cd2321e
PertPercentile: 42b1564aa18eec11
PertPercentile fits: 718f5a905d8fb3cd
PertPercentileZ: 2c0f1f8ec509a16d
PertPercentileZ fits: 6e5c629ee12c7295
Poisson: 3bfd426dc0ee7ce8
Poisson fits: 8faba616fed3fe1b
Rayleigh: c287c5648fd91dcc
Rayleigh fits: e0aa2f71f8d36a90
SkewNormal: a6be061b3d16e5ed
SkewNormal fits: 8986f5fbb1f936fe
StudentT: b62355a166e409c0
StudentT fits: c12dba633ca6e40a
Triangular: 44990f81a8d6872c
Triangular fits: 8d8e3d274d603bac
TruncatedNormal: ee4496f71a8a78e9
TruncatedNormal fits: 795702685448b2a5
Uniform: 41b515dcaf84c6dc
Uniform fits: 372141c254de60df
UniformDiscrete: 8951a7fb3a88ac93
UniformDiscrete fits: 6c11692bf1dcf41a
VonMises: 6179db27a6f7ece5
VonMises fits: 38a45801856c9603
Weibull: e176ea0f6ffc30c2
Weibull fits: d60530cd4ad3fe85
Categorical: 7e945600ab04fba5
TruncatedDistribution: 3eb5d841ced59654
zero-inflated Mixture: 1dd662400826d1cc
Empirical: a6a41839f860217f
Convolution: 0d3df228df1e7fa5
Compound: ce7a02e048c70d16
Spliced: d6a158b922f847fc
Affine: 48bb876d6bfa9d3b
CopulaConditional: 5d5bcf0ff008c521
nested composites: 3140776ad0d35c20
Mixture: 66e0ced83788c9ae
CompetingRisks Independent: 7fc867a9b35ae9c5
CompetingRisks PerfectlyPositive: b9dd762e5de7f6e1
CompetingRisks PerfectlyNegative: 5c8a7ec8de86517a
CompetingRisks CorrelationMatrix: 5dc7aecce9c2fc2e
KernelDensity Gaussian: fd434c6c01ad375f
KernelDensity Epanechnikov: 91e8d74809eb6acf
KernelDensity Triangular: 9166be0efbf0887a
KernelDensity Uniform: ab0e01e8b7aa0fbd
KernelDensity of a large sample: c2b7e083f5a1b9a2
large arrays: f1dd980cdaf272cb
mixture fit: f010259159c605f4
mixture fit of unlike families: 312aa2dffe1e9782
mixture fit of three parts: b8b190b9dd30f743
mixture fit with a shared parameter: ea833a919e6ec7ff
mixture fit with fixed parameters: a78dfcea10ca76ce
fit with a freed parameter: c64413e77815e21e
competing risks fit of a minimum: 398dcda4012dfcb6
competing risks fit of a maximum: 67154e40d3dcd980
mixture fit of counts: 3aa28da7bd2e0554
zero-inflated fit of counts: b460c410327f6e83
fit that chooses count families: 88d8c22dedde1faa
Categorical fit: 6b85d95775e69a72
fits of weighted data: bb9a871ad7cc3464
fits of censored data: 6ef89ba99a271329
fits of truncated data: ead3b31fe1c1cdf3
fits of rounded data: 24ddfee8a04aeeef
fits of interval data: 51070fb9b31c76a5
zero-inflated fit: 09e89eb94d4d1106
delta intervals: 25af8b78ce1cddc8
profile intervals: ea5dec1fc79368fc
bootstrap intervals: f2f023e603d5836b
goodness of fit: 323a1d2dff7c96a7
likelihood ratio test: 579a2d43da0890fa
compare: 69919438eadd9c12
matching of moments: c41ab55d5b4e77c3
fit from a start: 0f2cc633bf2d980f
fit of a large sample: 83ac9d630af1011c
fit to bins: b3d96ce3d9fdbf21
fit of many intervals: 55bcb0f6b9721283
batch: 880d820c783e7800
batch with a choice of models and intervals: e17861b1119a9d31
MultivariateNormal: 5dce638440451611
MultivariateNormal in three variables: 9713d4af892c6ce9
MultivariateNormal in five variables: 3365c5c559478f9b
Independent: 5364f0d80a8999df
GaussianCopula: 760c9c621914e535
MultivariateMixture: 0613cb462e506405
MultivariateMixture of counts: 245f364ae6fb36c4
MultivariateNormal fit: 1506924096f06ec5
Independent fit: eafc57165ecddb91
GaussianCopula fit: fc5ccc84f1ca4640
MultivariateMixture fit of counts: f04a2b9629c58889
MultivariateMixture fit of a large sample: 96b74414a6f96b71
compare in several variables: d727cb7c5146afdf
)";

}  // namespace mixwell
