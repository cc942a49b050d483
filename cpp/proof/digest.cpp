// Written by `make digest`.
namespace mixwell {

extern const char* const kDigest;
const char* const kDigest = R"(
Bernoulli: 6f91ff09be50d027
Bernoulli fits: 1281338c3e1ed4bf
Beta: bb73d570afbdb40f
Beta fits: 930ffd10d388b608
BetaBinomial: be9eb630f5b79533
BetaBinomial fits: 2825986079b208bb
Binomial: 6d3d787535800f89
Binomial fits: 600369b662b7965b
Cauchy: a7a34e059447513d
Cauchy fits: 2837334e5c134645
ChiSquared: a9f0d045f1478779
ChiSquared fits: 8e12808a17287de3
Deterministic: d96c27e934c36039
Deterministic fits: f9fbaf588bd3fc3b
Exponential: cd8a53c3f7540fc6
Exponential fits: 44ce3bfaa252f488
Gamma: f4a56a65952c2238
Gamma fits: 4ea856b8e35477cc
GeneralizedBeta: 55f1ecbc2825f512
GeneralizedBeta fits: 95f7d6b6bbad44d1
GeneralizedExtremeValue: 81608c93b8ff66c6
GeneralizedExtremeValue fits: 30b81da4f80eb787
GeneralizedLogistic: e69456b0b138edba
GeneralizedLogistic fits: 45c765b8a72b176a
GeneralizedNormal: de5d779952990759
GeneralizedNormal fits: 5c1ad2ae6ce50e78
GeneralizedPareto: f77e83c983d099c9
GeneralizedPareto fits: d52f7a19f0155a5b
Geometric: 42c30f8fd1bc02b2
Geometric fits: 2ad34370a4cd9271
Gumbel: 79ced81b5fa9dd76
Gumbel fits: c4c7c45af5e4db81
GumbelMin: 7f557d73892ccd1b
GumbelMin fits: bc39042bdfa90dbe
InverseChiSquared: d30b77acf2aeb88b
InverseChiSquared fits: 980b33491ff301ad
InverseGamma: d8842144d218151a
InverseGamma fits: 87fb3a14d09d106d
InverseGaussian: 3ddd25b7e618219b
InverseGaussian fits: e72f0d24beb4789d
KappaFour: bd61a82790841ce1
KappaFour fits: ab3f79c73cd4bea1
Laplace: 558c4c6d1feb55fb
Laplace fits: 09f7446822e36433
LnNormal: 9afd8d7461adc551
LnNormal fits: 2b5efc564839a388
LogLogistic: b35ef5b87cc118a8
LogLogistic fits: f8fcb0900a2f9474
LogNormal: 3e3ab2c8821f0f46
LogNormal fits: b55c70c525617580
LogPearsonTypeIII: 8d5db9f1f0e47867
LogPearsonTypeIII fits: 9060817da39747a1
Logistic: b980b76322116b77
Logistic fits: 6667958236c53686
NegativeBinomial: aa84ff2f5b55c418
NegativeBinomial fits: 46f33dbe2e22b7e3
NoncentralT: 57b471ebbd121d70
NoncentralT fits: 39f60c9f9be77b1a
Normal: 1f0967331883f4da
Normal fits: e5e4321e0abb4917
Pareto: 4e94897f5b44c49c
Pareto fits: ad2627d1c5a01baa
PearsonTypeIII: ee0f06489f5a199d
PearsonTypeIII fits: 59af78de7b63286d
Pert: 75916da99dfed23a
Pert fits: 31afd75da226ddb2
PertPercentile: ff9e921d3cefb15b
PertPercentile fits: 7e4635f5a7e9b1f2
PertPercentileZ: d8c35a58fc4e419a
PertPercentileZ fits: 0614c24cb3e45bcb
Poisson: 377402264e703f6c
Poisson fits: 49f448765668e8c1
Rayleigh: 5aaef64fe2ba606e
Rayleigh fits: 8b9f390ae9d9ebec
SkewNormal: 3c0ba6921c0630ce
SkewNormal fits: 1dece78a8c2ac973
StudentT: 57f2e69e21fa23a3
StudentT fits: 78784b97a4bcbbc7
Triangular: 64062bab1af5069f
Triangular fits: 8eebe308a498e470
TruncatedNormal: 61694d10dba8aaf3
TruncatedNormal fits: d14c82e0b667d01e
Uniform: 2fdb6cc75c32b9f4
Uniform fits: 4605d617a6afda2a
UniformDiscrete: 40c414bec10360d8
UniformDiscrete fits: 942d3c7cad84c602
VonMises: 8a8b3a226f4c5ef1
VonMises fits: e43bae5e08ab7a1d
Weibull: f924965a0f77eb68
Weibull fits: 8994de7bd5b4ddd4
Categorical: 5fbee1a1c9c42ba9
TruncatedDistribution: 29272817c0d37bdb
zero-inflated Mixture: 4c5148c466316040
Empirical: 5f4114e64c53bf0f
Convolution: b37f5f952be0f8db
Compound: 7963a6ccade55c8d
Spliced: 744cd8be5b6da16c
Affine: eb92bcdf52acd53f
CopulaConditional: 621c86736d2c7921
nested composites: abee6eeff6af58be
Mixture: 432ce6b158d92575
CompetingRisks Independent: 2125dd68d0d733c3
CompetingRisks PerfectlyPositive: 39200edee8dff960
CompetingRisks PerfectlyNegative: 752befb4a4d3c8cd
CompetingRisks CorrelationMatrix: 76736259d3788d42
KernelDensity Gaussian: 9387cc0655b1ae45
KernelDensity Epanechnikov: c4524733e443c08e
KernelDensity Triangular: 1e2a6c4d7bc55be4
KernelDensity Uniform: 94324ffc2524162f
KernelDensity of a large sample: 773a980c58d6cdd7
large arrays: 72cca4b7e8485d26
mixture fit: 1265aa958cbb6786
mixture fit of unlike families: fa94791c85c38c1d
mixture fit of three parts: ad1a1b74c60dc678
mixture fit with a shared parameter: 6f487f6a4a455985
mixture fit with fixed parameters: 87565b84f713d55e
fit with a freed parameter: f0e6f63bd6507c30
competing risks fit of a minimum: ce789304466bacf7
competing risks fit of a maximum: d3d54b939bfbfdb1
mixture fit of counts: d17663febb266d69
zero-inflated fit of counts: d959bb61f6de15d6
fit that chooses count families: 30bf9880834dea14
Categorical fit: fe01a746b5eaf951
fits of weighted data: a395e49b0cf2b5b7
fits of censored data: 0228590246a78527
fits of truncated data: 7108c1c683aa5ea7
fits of rounded data: bc64e3a91679171a
fits of interval data: 3b9f7ecc4a027c09
zero-inflated fit: d4535f2bdb3f1453
delta intervals: 3d0c7ba8e4f19a1e
profile intervals: 587d29f209a210ea
bootstrap intervals: 6907b8ac96181852
goodness of fit: 9edb274c939bc191
likelihood ratio test: f9d17702d177ad5d
compare: cd07073645867d0e
matching of moments: 7a59b1ebfebdd2e5
fit from a start: 96793830ded70b9f
fit of a large sample: 75894f553d36fe59
batch: 74f383c6028b1950
batch with a choice of models and intervals: ea7ad3d265054166
MultivariateNormal: 02cdb713b55acc7c
MultivariateNormal in three variables: 708f024f070290f8
MultivariateNormal in five variables: 1e16819fcc0feb12
Independent: 15b56fc25cc8f50c
GaussianCopula: aefbfda37f77d943
MultivariateMixture: c9f395fc45e7a210
MultivariateMixture of counts: 3324ee6d182a8ab8
MultivariateNormal fit: 3e539a9278602bc5
Independent fit: 96dd00f8cc41db27
GaussianCopula fit: bc6f751ec5374d72
MultivariateMixture fit of counts: 7d505851dbb3eabd
MultivariateMixture fit of a large sample: 84fe0ad71d4511c6
compare in several variables: 78c0a39344ddc902
)";

}  // namespace mixwell
