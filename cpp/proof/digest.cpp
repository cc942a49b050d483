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
Cauchy fits: 47a4c2415ff89a4e
ChiSquared: 8592fd4e7ba563e2
ChiSquared fits: dd38e28a6ff86006
Deterministic: d96c27e934c36039
Deterministic fits: f9fbaf588bd3fc3b
Exponential: 305ff73e033c8992
Exponential fits: 81fbb5dea33090a2
Gamma: 397371c3a2bca962
Gamma fits: 8d64c50091ae3d79
GeneralizedBeta: 8323b13145cef989
GeneralizedBeta fits: 645e6be9682c2999
GeneralizedExtremeValue: f06a7bf46e9dc960
GeneralizedExtremeValue fits: 3cf187b2c0906fa1
GeneralizedLogistic: 2d9e25a61e8f8b03
GeneralizedLogistic fits: 45f4534791315089
GeneralizedNormal: a6895811b6a56b56
GeneralizedNormal fits: 54c95eb0518edbbc
GeneralizedPareto: 92df6b5d5c3332b3
GeneralizedPareto fits: 3b6f61893f6e0906
Geometric: 98e53eab67ad4c35
Geometric fits: 63a3dad95e30f5e1
Gumbel: 0f26b4f027a3ad2c
Gumbel fits: 67913371ea6f6cf3
GumbelMin: b752ac91b1eb1d12
GumbelMin fits: bc62bb45a687b1a3
InverseChiSquared: 6f49281c2caf0ab3
InverseChiSquared fits: 68153ff5083d79ff
InverseGamma: 0980850afc729b4f
InverseGamma fits: bff801a823ae1fa3
InverseGaussian: 38c0db662ae7d8fe
InverseGaussian fits: a13ccd22a124139c
KappaFour: 32ea358d40ab0fbd
KappaFour fits: a232eca129fbf9cc
Laplace: ecc5a5a5ce0528b7
Laplace fits: bd2ce402c12b0ffb
LnNormal: df875b641663ef67
LnNormal fits: af4e19a27b90553f
LogLogistic: a362592295395839
LogLogistic fits: e3af9a48377d7874
LogNormal: 32a1cdacbde31904
LogNormal fits: adb4286cc90a097d
LogPearsonTypeIII: ac59bbf9fe214aaf
LogPearsonTypeIII fits: 5a0a8c686c712fa7
Logistic: 2ca5631aeade13ff
Logistic fits: 23881a6654ca7aae
Lomax: 9e498ef4e4f53346
Lomax fits: d651f89773643722
NegativeBinomial: 05a07d1c55f16ad9
NegativeBinomial fits: 1f5dec383d70f8de
NoncentralT: 055a7032890e40bc
NoncentralT fits: c6614e0777420951
Normal: 6c454f034910b388
Normal fits: 1c37a612901a4616
Pareto: 3adb49850fe979e5
Pareto fits: 97fe6a3dd67f7c4a
PearsonTypeIII: 464d05a25f38b830
PearsonTypeIII fits: fa87bd51ccbd8179
Pert: d3bba50dfadb852d
Pert fits: 551c8bd9c0dedde9
PertPercentile: 42b1564aa18eec11
PertPercentile fits: 4cbcf167ddd58c2f
PertPercentileZ: 7d1307a251d3fdb5
PertPercentileZ fits: 5b05fc8637829f1a
Poisson: 3bfd426dc0ee7ce8
Poisson fits: 8faba616fed3fe1b
Rayleigh: c287c5648fd91dcc
Rayleigh fits: e0aa2f71f8d36a90
SkewNormal: 1fbd357c4728f5f5
SkewNormal fits: f908cc12b369fee0
StudentT: b62355a166e409c0
StudentT fits: fd813fa5fb6bd572
Triangular: 44990f81a8d6872c
Triangular fits: f6fb32a2ac383629
TruncatedNormal: ee4496f71a8a78e9
TruncatedNormal fits: 34b71e42b693ca97
Uniform: 41b515dcaf84c6dc
Uniform fits: 372141c254de60df
UniformDiscrete: 8951a7fb3a88ac93
UniformDiscrete fits: 6c11692bf1dcf41a
VonMises: 6179db27a6f7ece5
VonMises fits: 94f8fbde0b0da120
Weibull: e176ea0f6ffc30c2
Weibull fits: e7fd7267c2ff9b51
Categorical: 7e945600ab04fba5
TruncatedDistribution: 175464197774f4fa
zero-inflated Mixture: 3a5eb703cd1360dc
Empirical: a60608d1f793d910
Convolution: 0d3df228df1e7fa5
Compound: ce7a02e048c70d16
Spliced: 776b8db890d1abe6
Affine: 48bb876d6bfa9d3b
CopulaConditional: e2ff7729df34021e
nested composites: 57b76a4ea0d1541e
Mixture: 7404dc9b15cc84bd
CompetingRisks Independent: 4c2bd9f46552a6c7
CompetingRisks PerfectlyPositive: 9a5b13bdd1ddf591
CompetingRisks PerfectlyNegative: 66e066bce659a9d6
CompetingRisks CorrelationMatrix: fe8fe746804655db
KernelDensity Gaussian: fd434c6c01ad375f
KernelDensity Epanechnikov: 91e8d74809eb6acf
KernelDensity Triangular: 9166be0efbf0887a
KernelDensity Uniform: ab0e01e8b7aa0fbd
KernelDensity of a large sample: c2b7e083f5a1b9a2
large arrays: 17fe86aec058e1d9
mixture fit: 591da8364c4b0dc6
mixture fit of unlike families: 235202a62835a53f
mixture fit of three parts: ac3bdfefc0e4d5da
mixture fit with a shared parameter: ea833a919e6ec7ff
mixture fit with fixed parameters: 275c9813b86fc71a
fit with a freed parameter: c64413e77815e21e
competing risks fit of a minimum: e6dd0b786881a0f7
competing risks fit of a maximum: d21bd323b1a95e28
mixture fit of counts: 3aa28da7bd2e0554
zero-inflated fit of counts: b460c410327f6e83
fit that chooses count families: 88d8c22dedde1faa
Categorical fit: 6b85d95775e69a72
fits of weighted data: eb4cf4e9128255c3
fits of censored data: 45476b76b075df10
fits of truncated data: 276aa3de1e315f37
fits of rounded data: 368f7ada397885b0
fits of interval data: 0685af6194a7253f
zero-inflated fit: cdc95f808973744b
delta intervals: 1467e7374e2892d2
profile intervals: 3978627d70f1e495
bootstrap intervals: 750b9ca7a3b08877
goodness of fit: 48a65649591a84c9
likelihood ratio test: 10d55a20100f7657
compare: 73ad13071d05ec54
matching of moments: c41ab55d5b4e77c3
fit from a start: 3e2744639137a782
fit of a large sample: 0944744163ce1f2d
batch: 5e6a626a3614cb6d
batch with a choice of models and intervals: 5be4fa889881e3bf
MultivariateNormal: b4467c6f7dd113f7
MultivariateNormal in three variables: 335e7bba44c497fe
MultivariateNormal in five variables: 2bb843ce8cf1d5f3
Independent: 5364f0d80a8999df
GaussianCopula: c582f6c838adb6cd
MultivariateMixture: 89eef3e5f29250b7
MultivariateMixture of counts: 245f364ae6fb36c4
MultivariateNormal fit: fff5e7f72c8bc27a
Independent fit: a31d82865d7191f4
GaussianCopula fit: 39e120750796c8d6
MultivariateMixture fit of counts: ecb6a3e228ba894c
MultivariateMixture fit of a large sample: 8cb993e3a783542c
compare in several variables: 0987c14c45246b2e
)";

}  // namespace mixwell
