#include "fill/least-squares.h"

void
sf_least_squares_add (SfLeastSquares *squares, const double *terms, SfColor target)
{
  for (int i = 0; i < squares->count; i++)
    {
      for (int j = 0; j <= i; j++)
        squares->products[i][j] += terms[i] * terms[j];
      for (int channel = 0; channel < 4; channel++)
        squares->targets[i][channel] += terms[i] * target[channel];
    }
}

/* Gaussian elimination, which needs no pivoting on a positive matrix. */
void
sf_least_squares_solve (SfLeastSquares *squares, double unknowns[][4])
{
  const int count = squares->count;
  double inverses[SF_MOST_TERMS];

  for (int k = 0; k < count; k++)
    {
      inverses[k] = squares->products[k][k] > 1e-9 ? 1 / squares->products[k][k] : 0;

      for (int i = k + 1; i < count; i++)
        {
          const double share = squares->products[i][k] * inverses[k];

          for (int j = k + 1; j <= i; j++)
            squares->products[i][j] -= share * squares->products[j][k];
          for (int channel = 0; channel < 4; channel++)
            squares->targets[i][channel] -= share * squares->targets[k][channel];
        }
    }

  for (int k = count - 1; k >= 0; k--)
    for (int channel = 0; channel < 4; channel++)
      {
        double rest = squares->targets[k][channel];

        for (int i = k + 1; i < count; i++)
          rest -= squares->products[i][k] * unknowns[i][channel];
        unknowns[k][channel] = rest * inverses[k];
      }
}
